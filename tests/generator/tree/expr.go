package tree

// An Op is a form of expression.
type Op int

// The forms, with the fields that each uses.
const (
	Literal   Op = iota // Name, in Go's notation, but a string without quotes
	Var                 // Name
	Primitive           // Name(Args)
	Build               // the Type's tuple, list, option or ref of Args
	Select              // field Number, from zero, of Args[0]
	Construct           // Name(Args), of a datatype
	Lambda              // Vars[0] to Args[0]
	Apply               // Args[0](Args[1])
	Call                // Name(Args); a recursive function's first argument is its fuel
	Recur               // Name(Args), within its group, with one less fuel
	If                  // Args[0], Args[1], Args[2]
	Sequence            // Args, for the last one's value
	Let                 // Decls in Args[0]
	Match               // Args[0] by Arms; those of a list or option are empty, then full
	Raise               // Name(Args)
	Handle              // Args[0] by Arms; an arm without a name notes and catches any exception
	// Loop counts Vars[0] from Args[0] to before Args[1] in steps of Number, which may be negative.
	// Vars[1] starts as Args[2], becomes Args[3] at each turn, and is the result.
	Loop
)

// An Expr is an expression.
type Expr struct {
	Op     Op
	Type   *Type
	Name   string
	Number int
	Args   []*Expr
	Vars   []Binding
	Arms   []Arm
	Decls  []*Decl
	// Bound marks what limits a loop, a recursion or a size. Shrinking leaves it alone.
	Bound bool
}

// An Arm is one case of a Match or Handle.
type Arm struct {
	Name string
	Vars []Binding
	Body *Expr
}

// A Form is a kind of declaration.
type Form int

// The declarations, with the fields that each uses.
const (
	Value     Form = iota // Name of Type is Args[0]
	Functions             // Group, polymorphic in Type if that is not nil
	Datatype              // Type
	Exception             // Name of Type
	Functor               // Name takes the abstract Type with its witness and digest, and holds Body
	Instance              // Name applies Functor, whose parameter is Formal, to Type and those two Args
)

// A Decl is a declaration. A member of an instance is named INSTANCE.MEMBER.
type Decl struct {
	Form    Form
	Name    string
	Type    *Type
	Args    []*Expr
	Group   []*Function
	Body    []*Decl
	Functor string
	Formal  *Type
}

// A Function is recursive if it has a Base, which is its result once its fuel has run out.
// The fuel is then its first parameter.
type Function struct {
	Name       string
	Params     []Binding
	Curried    bool
	Base, Body *Expr
}

// A Program is independent of all others. It binds no name twice.
type Program struct {
	Seed  uint64
	Decls []*Decl
}

// New builds an expression that binds nothing.
func New(op Op, t *Type, name string, args ...*Expr) *Expr {
	return &Expr{Op: op, Type: t, Name: name, Args: args}
}

// Use refers to the binding.
func (b Binding) Use() *Expr { return New(Var, b.Type, b.Name) }

// Children returns the expressions directly within e.
func (e *Expr) Children() []*Expr {
	children := append(Roots(e.Decls), e.Args...)
	for _, arm := range e.Arms {
		children = append(children, arm.Body)
	}
	return children
}

// Roots returns the outermost expressions of the declarations.
func Roots(decls []*Decl) []*Expr {
	var roots []*Expr
	for _, d := range decls {
		roots = append(append(roots, d.Args...), Roots(d.Body)...)
		for _, f := range d.Group {
			if f.Base != nil {
				roots = append(roots, f.Base)
			}
			roots = append(roots, f.Body)
		}
	}
	return roots
}

// Simplest returns a small value of type t.
func Simplest(t *Type) *Expr {
	switch t.Kind {
	case Unit, List, Option:
		return New(Build, t, "")
	case Bool:
		return New(Literal, t, "false")
	case Tuple, Ref:
		e := New(Build, t, "")
		for _, field := range t.Args {
			e.Args = append(e.Args, Simplest(field))
		}
		return e
	case Array, Vector:
		return New(Primitive, t, "single", Simplest(t.Args[0]))
	case Arrow, LeafArrow:
		return &Expr{Op: Lambda, Type: t, Vars: []Binding{{"_", t.Args[0]}}, Args: []*Expr{Simplest(t.Args[1])}}
	case Data:
		e := New(Construct, t, t.Variants[0].Name)
		if arg := t.Variants[0].Type; arg != nil {
			e.Args = []*Expr{Simplest(arg)}
		}
		return e
	case Variable, Abstract:
		return t.Witness().Use()
	default:
		return New(Literal, t, "1")
	}
}
