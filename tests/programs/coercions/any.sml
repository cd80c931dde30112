structure Any = struct type t = any end
