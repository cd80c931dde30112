signature MLTON_PLATFORM =
sig
  structure Arch :
  sig
    datatype t =
      Alpha | AMD64 | ARM | ARM64 | HPPA | IA64 | LoongArch64 | m68k | MIPS | PowerPC | PowerPC64 | RISCV | S390
    | Sparc | Wasm32 | X86

    val fromString : string -> t option
    val host : t
    val toString : t -> string
  end

  structure Format :
  sig
    datatype t = Archive | Executable | LibArchive | Library

    val fromString : string -> t option
    val host : t
    val toString : t -> string
  end

  structure OS :
  sig
    datatype t = AIX | Cygwin | Darwin | FreeBSD | Hurd | HPUX | Linux | MinGW | NetBSD | OpenBSD | Solaris | WASI

    val fromString : string -> t option
    val host : t
    val toString : t -> string
  end
end

(* Conversions for the constructors of a datatype. Case does not matter in a name that is read. *)
functor Named_ (eqtype t val names : (t * string) list) =
struct
  fun toString x = #2 (valOf (List.find (fn (y, _) => y = x) names))

  fun fromString s =
    let val lower = String.map Char.toLower
    in Option.map #1 (List.find (fn (_, name) => lower name = lower s) names) end
end

structure MLtonPlatform_ : MLTON_PLATFORM =
struct
  structure Arch =
  struct
    datatype t =
      Alpha | AMD64 | ARM | ARM64 | HPPA | IA64 | LoongArch64 | m68k | MIPS | PowerPC | PowerPC64 | RISCV | S390
    | Sparc | Wasm32 | X86

    structure Names =
      Named_ (
        type t = t
        val names =
          [ (Alpha, "Alpha"), (AMD64, "AMD64"), (ARM, "ARM"), (ARM64, "ARM64"), (HPPA, "HPPA"), (IA64, "IA64")
          , (LoongArch64, "LoongArch64"), (m68k, "m68k"), (MIPS, "MIPS"), (PowerPC, "PowerPC")
          , (PowerPC64, "PowerPC64"), (RISCV, "RISCV"), (S390, "S390"), (Sparc, "Sparc"), (Wasm32, "Wasm32")
          , (X86, "X86") ])
    open Names

    val host = if (_import "basalt_architecture" pure : unit -> Int32.int;) () = 0 then AMD64 else ARM64
  end

  structure Format =
  struct
    datatype t = Archive | Executable | LibArchive | Library

    structure Names =
      Named_ (
        type t = t
        val names = [(Archive, "Archive"), (Executable, "Executable"), (LibArchive, "LibArchive"), (Library, "Library")])
    open Names

    val host = Executable
  end

  structure OS =
  struct
    datatype t = AIX | Cygwin | Darwin | FreeBSD | Hurd | HPUX | Linux | MinGW | NetBSD | OpenBSD | Solaris | WASI

    structure Names =
      Named_ (
        type t = t
        val names =
          [ (AIX, "AIX"), (Cygwin, "Cygwin"), (Darwin, "Darwin"), (FreeBSD, "FreeBSD"), (Hurd, "Hurd"), (HPUX, "HPUX")
          , (Linux, "Linux"), (MinGW, "MinGW"), (NetBSD, "NetBSD"), (OpenBSD, "OpenBSD"), (Solaris, "Solaris")
          , (WASI, "WASI") ])
    open Names

    val host = Linux
  end
end
