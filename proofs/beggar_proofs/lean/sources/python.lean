/-! # 1. Python's operations

Python's integers are `Int`, its tuples and lists are `List`, and a dictionary is a function to `Option`.
Code that can raise an exception returns an `Option`, and `none` means that it raised. Inside a `do`
block, `(← x)` is the value of `x`; if `x` is `none`, so is the whole block. -/

/-- `len(items)` -/
def len (items : List α) : Int := items.length

/-- `range(start, stop)` -/
def range (start stop : Int) : List Int :=
  (List.range (stop - start).toNat).map fun (count : Nat) => start + count

/-- `enumerate(items)` -/
def enumerate (items : List α) : List (Int × α) :=
  items.zipIdx.map fun (each, index) => (index, each)

/-- `number % divisor`, which has the sign of the divisor. -/
def modulo (number divisor : Int) : Option Int :=
  if divisor = 0 then none else some (number.fmod divisor)

/-- A negative index counts back from the end. -/
def offset (items : List α) : Int → Option Nat
  | .ofNat index => some index
  | .negSucc back => if back < items.length then some (items.length - 1 - back) else none

/-- `items[index]` -/
def item (items : List α) (index : Int) : Option α := do
  items[← offset items index]?

/-- The list after `items[index] = value`. -/
def assign (items : List α) (index : Int) (value : α) : Option (List α) := do
  let place ← offset items index
  if place < items.length then some (items.set place value) else none

/-- The dictionary after `table.setdefault(key, default)`. -/
def setdefault [DecidableEq α] (table : α → Option β) (key : α) (default : β) : α → Option β :=
  fun wanted => if wanted = key then some ((table key).getD default) else table wanted

/-- Code inside a `for` loop. It may change the loop's variables, leave the loop with them, or raise. -/
abbrev InLoop (Variables : Type) := StateT Variables (ExceptT Variables Option)

/-- A generator is code that runs the body of a `for` loop at each `yield`. Lean says nothing about the
value of a `while` loop that never stops. So a theorem that gives a value also shows that it stops. -/
structure Iterator (α : Type) where
  run : ∀ {Variables}, (yield : α → InLoop Variables Unit) → InLoop Variables Unit

/-- `for each in generator: body` -/
instance : ForIn Option (Iterator α) α where
  forIn generator variables body := do
    let yield (each : α) : InLoop _ Unit := do
      match ← body each (← get) with
      | .yield changed => set changed
      | .done changed => throw changed
    match ← (generator.run yield variables).run with
    | .ok (_, changed) | .error changed => changed
