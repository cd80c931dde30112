// It has no .note.GNU-stack section, which some linkers take as a wish for an executable stack.
.text
.globl in_assembly
in_assembly:
  ret
