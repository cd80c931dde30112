signature POSIX_SYS_DB =
sig
  eqtype uid
  eqtype gid

  structure Passwd :
  sig
    type passwd
    val name : passwd -> string
    val uid : passwd -> uid
    val gid : passwd -> gid
    val home : passwd -> string
    val shell : passwd -> string
  end

  structure Group :
  sig
    type group
    val name : group -> string
    val gid : group -> gid
    val members : group -> string list
  end

  val getgrgid : gid -> Group.group
  val getgrnam : string -> Group.group
  val getpwuid : uid -> Passwd.passwd
  val getpwnam : string -> Passwd.passwd
end

structure PosixSysDB_ : POSIX_SYS_DB =
struct
  open Posix_

  fun found entry = case entry of SOME fields => fields | NONE => Error_.fail (Error_.named "noent")

  structure Passwd =
  struct
    datatype passwd = User of {name : string, uid : uid, gid : gid, home : string, shell : string}

    fun fromC p =
      let val f = found (Fields_.unpack (_import "basalt_user_fields" : C_.pointer * Fields_.fields -> unit;, 7) p)
      in
        User { name = Fields_.string (f, 0), uid = Uid (Fields_.get (f, 1)), gid = Gid (Fields_.get (f, 2))
             , home = Fields_.string (f, 3), shell = Fields_.string (f, 4) }
      end

    fun name (User user) = #name user
    fun uid (User user) = #uid user
    fun gid (User user) = #gid user
    fun home (User user) = #home user
    fun shell (User user) = #shell user
  end

  structure Group =
  struct
    datatype group = Group of {name : string, gid : gid, members : string list}

    fun fromC p =
      let val f = found (Fields_.unpack (_import "basalt_group_fields" : C_.pointer * Fields_.fields -> unit;, 4) p)
      in Group {name = Fields_.string (f, 0), gid = Gid (Fields_.get (f, 1)), members = Fields_.strings (f, 2)} end

    fun name (Group group) = #name group
    fun gid (Group group) = #gid group
    fun members (Group group) = #members group
  end

  fun getgrgid (Gid gid) = Group.fromC ((_import "getgrgid" : word32 -> C_.pointer;) gid)
  fun getgrnam name = Group.fromC ((_import "getgrnam" : string -> C_.pointer;) (Error_.cString name))
  fun getpwuid (Uid uid) = Passwd.fromC ((_import "getpwuid" : word32 -> C_.pointer;) uid)
  fun getpwnam name = Passwd.fromC ((_import "getpwnam" : string -> C_.pointer;) (Error_.cString name))
end
