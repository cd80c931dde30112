// Package rssa settles representation. Its passes run in this order, and those up to InsertPolls, but for Lower, are optional:
//
//	Lower              layouts, summaries of the call graph, simple edges
//	LoopConstructions  recursion under a constructor becomes a loop
//	packing.Apply      the placements and groups of a packing file
//	PlaceOnStack       objects that die with a frame (see package escape)
//	region.Insert      objects that die with a call or with a turn of a loop
//	InsertPolls        where signal handlers may run
//	InsertLimitChecks  where the nursery is checked and collected
//	InsertBarriers     which stores the collector must hear of
//	InsertRoots        which pointers go to the root stack, and when they come back
//
// It imports ssa/ir, rssa/ir and internal/.
package rssa
