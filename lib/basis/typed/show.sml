(* Any value in Standard ML's syntax. The compiler writes the walk over each type, which calls these hooks. *)
structure Show_ :
sig
  val show : 'a -> string

  (* As show, but text past this many characters becomes "...", and takes no time. *)
  val showUpTo : int64 * 'a -> string
end =
struct
  open Index_

  (* isArgument says that what comes next follows a constructor; omissions counts the objects left out. *)
  type state =
    {out : char Buffer_.buffer, limit : index, isArgument : bool ref, omissions : index ref, seen : Addresses_.table}

  (* Something with parts. *)
  type group = {closer : string, applies : bool}

  exception Full

  fun put ({out, limit, ...} : state, text) =
    let val count = smaller (Seq_.vectorLength text, limit - Buffer_.length out)
    in
      Buffer_.addVectorPart (out, text, 0, larger (count, 0));
      if count < Seq_.vectorLength text then raise Full else ()
    end

  fun bracket (opener, closer) s : group = (put (s, opener); {closer = closer, applies = false})

  fun application (s : state, name, opener, closer, applies) : group =
    let val (left, right) = if !(#isArgument s) then ("(", closer ^ ")") else ("", closer)
    in put (s, left); put (s, name); put (s, opener); {closer = right, applies = applies} end

  (* A star beside a parenthesis would make a comment. *)
  fun constant (s, name) = put (s, if Seq_.vectorGet (name, 0) = #"*" then "op " ^ name ^ " " else name)
  fun constructor (s, name) =
    application (s, if Seq_.vectorGet (name, 0) = #"*" then "op " ^ name else name, " ", "", true)

  fun part (s : state, {applies, ...} : group, i, label) =
    ( #isArgument s := applies
    ; if i > 0 then put (s, ", ") else ()
    ; if label = "" then () else (put (s, label); put (s, " = ")) )

  fun escaped (s : state, c) = (put (s, ""); Escape_.writeSML (#out s, Prim_.resizeU c))
  fun string (s, text) =
    (put (s, "\""); for (0, Seq_.vectorLength text, fn i => escaped (s, Seq_.vectorGet (text, i))); put (s, "\""))

  fun magnitude (x, single) =
    let
      val {digits, exp} = Decimal_.shortest (x, {single = single})
      val (text, point) = (IEEEReal_.digitsToString digits, toIndex exp)
      val count = Seq_.vectorLength text
      fun zeros n = Seq_.buildVector (n, fn _ => #"0")
      fun split at = Seq_.vectorPart (text, 0, at) ^ "." ^ Seq_.vectorPart (text, at, count - at)
    in
      if point > 16 orelse point < ~4 then (if count = 1 then text else split 1) ^ "E" ^ Digits_.signedDecimal (point - 1)
      else if point <= 0 then "0." ^ zeros (0 - point) ^ text
      else if point >= count then text ^ zeros (point - count) ^ ".0"
      else split point
    end

  fun real (s, x : real64, bits : int64) =
    let
      val negative = (_prim "realToBits" : real64 -> int64;) x < 0
      val size = if negative then Float_.neg x else x
    in
      if Float_.isNan x then put (s, "(0.0 / 0.0)")
      else if not (Float_.isFinite x) then put (s, if negative then "Real.negInf" else "Real.posInf")
      else (put (s, if negative then "~" else ""); put (s, if Float_.lt (0.0, size) then magnitude (size, bits = 32) else "0.0"))
    end

  (* An object is left out while it is being shown, and for good if something in it was left out:
     or else a graph would be shown once for each path through it. *)
  fun enter (s as {seen, omissions, ...} : state, address) : int64 =
    if Addresses_.find (seen, 0, address) = 1 then (omissions := !omissions + 1; put (s, "..."); ~1)
    else (Addresses_.set (seen, 0, address, 1); !omissions)

  fun leave ({seen, omissions, ...} : state, address, mark) =
    if mark = !omissions then Addresses_.set (seen, 0, address, 0) else ()

  fun hooks (s : state) =
    { state = s
    , int = fn (s, n) => put (s, Digits_.signedDecimal n)
    , word = fn (s, w) => (put (s, "0wx"); put (s, Digits_.powerOfTwo (4, false, w)))
    , char = fn (s, c : word64) => (put (s, "#\""); escaped (s, c); put (s, "\""))
    , real = real
    , bigInt = fn (s, n) => put (s, IntInf.toString n)
    , string = string : state * string -> unit
    , wideString = string : state * char32 vector -> unit
    , function = fn s => put (s, "fn")
    , opaque = fn (s, name) => put (s, "<" ^ name ^ ">")
    , constant = constant
      (* Each of these opens a group. part comes before each part, with its index and label, and then close. *)
    , constructor = constructor
    , tuple = bracket ("(", ")")
    , record = bracket ("{", "}")
    , list = bracket ("[", "]")
    , vector = fn s => application (s, "Vector.fromList", " [", "]", false)
    , array = fn s => application (s, "Array.fromList", " [", "]", false)
    , part = part
    , close = fn (s, {closer, ...} : group) => put (s, closer)
      (* Around a mutable object that may be on a cycle. It is skipped if enter gives a negative mark. *)
    , enter = enter
    , leave = leave }

  val walk = _prim "show" : 'a * 'hooks -> unit;

  fun showUpTo (limit, x) =
    Addresses_.withTable (fn seen =>
      let val s = {out = Buffer_.new 32, limit = limit, isArgument = ref false, omissions = ref (0 : index), seen = seen}
      in
        walk (x, hooks s) handle Full => Buffer_.addVector (#out s, "...");
        Buffer_.finish (#out s)
      end)

  fun show x = showUpTo (Limits_.maxLength, x)
end
