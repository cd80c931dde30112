(* A two-dimensional array is one array, row after row, which also gives it its identity. *)
structure Array2_ =
struct
  open Index_

  (* grid takes no room. By it the compiler knows to check the dimensions of an array that is unmarshalled. *)
  datatype grid = Grid
  type 'a array = {cells : 'a array, rows : index, cols : index, grid : grid}
  type 'a region = {base : 'a array, row : int, col : int, nrows : int option, ncols : int option}
  datatype traversal = RowMajor | ColMajor

  (* A region that has been checked. *)
  type area = {top : index, left : index, height : index, width : index}

  fun new (rows, cols) : 'a array =
    if Prim_.mulOverflows (checkLength rows, checkLength cols) then raise Size
    else {cells = Seq_.alloc (rows * cols), rows = rows, cols = cols, grid = Grid}

  fun offset ({cols, ...} : 'a array, r, c) = r * cols + c
  fun get (a : 'a array, r, c) = Seq_.arrayGet (#cells a, offset (a, r, c))
  fun set (a : 'a array, r, c, x) = Seq_.arraySet (#cells a, offset (a, r, c), x)

  fun whole ({rows, cols, ...} : 'a array) : area = {top = 0, left = 0, height = rows, width = cols}

  fun check ({base, row, col, nrows, ncols} : 'a region) : area =
    let
      val (top, height) = checkRange (row, nrows, #rows base)
      val (left, width) = checkRange (col, ncols, #cols base)
    in
      {top = top, left = left, height = height, width = width}
    end

  (* Folds over the rows and columns of an area. One pair of loops serves both orders, so f is called in one place. *)
  fun traverse (order, {top, left, height, width} : area, init, f) =
    let
      val byRows = order = RowMajor
      val (first, lines, start, length) = if byRows then (top, height, left, width) else (left, width, top, height)
      fun along (line, i, acc) =
        if i < start + length
        then along (line, i + 1, f (Prim_.choose (byRows, line, i), Prim_.choose (byRows, i, line), acc))
        else acc
      fun across (line, acc) = if line < first + lines then across (line + 1, along (line, start, acc)) else acc
    in
      if length = 0 then init else across (first, init)
    end

  fun visit (order, area, f) = traverse (order, area, (), fn (r, c, ()) => f (r, c))

  fun array (rows, cols, x) =
    let val a as {cells, ...} = new (toIndex rows, toIndex cols)
    in for (0, Seq_.arrayLength cells, fn i => Seq_.arraySet (cells, i, x)); a end

  fun tabulate order (rows, cols, f) =
    let val a = new (toIndex rows, toIndex cols)
    in visit (order, whole a, fn (r, c) => set (a, r, c, f (fromIndex r, fromIndex c))); a end

  fun fromList rows =
    let
      val cols = case rows of [] => 0 | first :: _ => Seq_.listLength first
      val isRectangular = List.all (fn row => Seq_.listLength row = cols) rows
      val a = if isRectangular then new (Seq_.listLength rows, cols) else raise Size
      fun store (x, i) = (Seq_.arraySet (#cells a, i, x); i + 1)
    in
      ignore (List.foldl (fn (row, i) => List.foldl store i row) 0 rows);
      a
    end

  fun sub (a : 'a array, r, c) = get (a, checkIndex (r, #rows a), checkIndex (c, #cols a))
  fun update (a : 'a array, r, c, x) = set (a, checkIndex (r, #rows a), checkIndex (c, #cols a), x)

  fun nRows (a : 'a array) = fromIndex (#rows a)
  fun nCols (a : 'a array) = fromIndex (#cols a)
  fun dimensions a = (nRows a, nCols a)

  fun row (a : 'a array, r) = Seq_.arrayPart (#cells a, offset (a, checkIndex (r, #rows a), 0), #cols a)
  fun column (a : 'a array, c) =
    let val c = checkIndex (c, #cols a)
    in Seq_.buildVector (#rows a, fn r => get (a, r, c)) end

  fun copy {src as {base, ...} : 'a region, dst : 'a array, dst_row, dst_col} =
    let
      val {top, left, height, width} = check src
      val (toTop, toLeft) = (toIndex dst_row, toIndex dst_col)
      fun copyRow i =
        Seq_.copyArray (#cells dst, offset (dst, toTop + i, toLeft), #cells base, offset (base, top + i, left), width)
    in
      if within (toTop, height, #rows dst) andalso within (toLeft, width, #cols dst) then
        (* Within one array, each row must be read before it is overwritten. *)
        for (0, height, fn i => copyRow (if toTop <= top then i else height - 1 - i))
      else raise Subscript
    end

  fun foldi order f init (region as {base, ...} : 'a region) =
    traverse (order, check region, init, fn (r, c, acc) => f (fromIndex r, fromIndex c, get (base, r, c), acc))

  fun fold order f init a = traverse (order, whole a, init, fn (r, c, acc) => f (get (a, r, c), acc))
  fun appi order f region = foldi order (fn (r, c, x, ()) => f (r, c, x)) () region
  fun app order f a = fold order (fn (x, ()) => f x) () a

  fun modifyi order f (region as {base, ...} : 'a region) =
    visit (order, check region, fn (r, c) => set (base, r, c, f (fromIndex r, fromIndex c, get (base, r, c))))

  fun modify order f a = visit (order, whole a, fn (r, c) => set (a, r, c, f (get (a, r, c))))
end

structure Array2 :> ARRAY2 where type traversal = Array2_.traversal = Array2_
