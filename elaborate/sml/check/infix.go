package check

import (
	"basalt/elaborate/modules"
	"basalt/elaborate/sml/ast"
	"basalt/internal/diag"
)

// infixOf gives item as an identifier, with its fixity, if it is an infix operator here.
func (c *checker) infixOf(item ast.Node) (*ast.Ident, modules.Fixity) {
	if id, ok := item.(*ast.Ident); ok && !id.Op && id.Path == nil {
		if fixity, _ := c.scope.Peek(modules.Name{Symbol: id.Name, Space: modules.FixitySpace}).(modules.Fixity); fixity.Infix {
			return id, fixity
		}
	}
	return nil, modules.Fixity{}
}

// checkNonfix reports an infix operator that stands alone, and gives false.
func (c *checker) checkNonfix(item ast.Node) bool {
	id, _ := c.infixOf(item)
	if id != nil {
		c.Report(c.lacksOperand(id))
	}
	return id == nil
}

// grammar builds the applications of expressions or of patterns.
type grammar[T ast.Node] interface {
	apply(pos ast.Pos, function, argument T) T
	pair(pos ast.Pos, left, right T) T
}

type expGrammar struct{}

func (expGrammar) apply(pos ast.Pos, function, argument ast.Exp) ast.Exp {
	return &ast.App{Pos: pos, Func: function, Arg: argument}
}

func (expGrammar) pair(pos ast.Pos, left, right ast.Exp) ast.Exp {
	return &ast.Tuple{Pos: pos, Elements: []ast.Exp{left, right}}
}

type patGrammar struct{}

func (patGrammar) apply(pos ast.Pos, con, argument ast.Pat) ast.Pat {
	return &ast.AppPat{Pos: pos, Con: con, Arg: argument}
}

func (patGrammar) pair(pos ast.Pos, left, right ast.Pat) ast.Pat {
	return &ast.TuplePat{Pos: pos, Elements: []ast.Pat{left, right}}
}

// resolveInfix makes applications of items that stand side by side. It gives false after an error.
func resolveInfix[T ast.Node](c *checker, g grammar[T], items []T) (result T, ok bool) {
	// A waiting operator has its left operand, and binds less tightly than those after it.
	type waiting struct {
		left, operator T
		fixity         modules.Fixity
	}
	var stack []waiting
	reduce := func() {
		top := stack[len(stack)-1]
		pos := top.left.At().To(result.At())
		result, stack = g.apply(pos, top.operator, g.pair(pos, top.left, result)), stack[:len(stack)-1]
	}
	haveOperand := false
	for i, item := range items {
		id, fixity := c.infixOf(item)
		switch {
		case id == nil && haveOperand:
			result = g.apply(result.At().To(item.At()), result, item)
			continue
		case id == nil:
			result, haveOperand = item, true
			continue
		case !haveOperand || i == len(items)-1:
			return result, c.checkNonfix(id)
		}
		for len(stack) > 0 {
			top := stack[len(stack)-1]
			if top.fixity.Precedence == fixity.Precedence && top.fixity.Right != fixity.Right {
				c.errorf(id, "%v and %s have the same precedence but associate in opposite directions; add parentheses", top.operator, id)
				return result, false
			}
			if top.fixity.Precedence < fixity.Precedence || top.fixity.Precedence == fixity.Precedence && fixity.Right {
				break
			}
			reduce()
		}
		stack, haveOperand = append(stack, waiting{result, item, fixity}), false
	}
	for len(stack) > 0 {
		reduce()
	}
	return result, true
}

// clauseHead finds the name and the parameters in the head of a function's clause. It gives a nil
// name after an error.
func (c *checker) clauseHead(head *ast.Clause) (*ast.Ident, []ast.Pat) {
	infixed := func(items []ast.Pat) (*ast.Ident, ast.Pat) {
		if len(items) != 3 {
			return nil, nil
		}
		id, _ := c.infixOf(items[1])
		if id == nil {
			return nil, nil
		}
		return id, patGrammar{}.pair(items[0].At().To(items[2].At()), items[0], items[2])
	}
	if id, operands := infixed(head.Head); id != nil {
		return id, []ast.Pat{operands}
	}
	switch first := head.Head[0].(type) {
	case *ast.FlatPat:
		if id, operands := infixed(first.Items); id != nil {
			return id, append([]ast.Pat{operands}, head.Head[1:]...)
		}
	case *ast.Ident:
		switch {
		case first.Path != nil:
			c.errorf(first, "a function's name cannot be qualified")
		case len(head.Head) == 1:
			c.Report(diag.Errorf(c.span(first), "function %s has no parameter", first).Help("write `fun " + first.String() + " () =` for a function, or `val " + first.String() + " =` for a value"))
		case c.checkNonfix(first):
			return first, head.Head[1:]
		}
		return nil, nil
	}
	c.errorf(head, "this clause does not name a function")
	return nil, nil
}
