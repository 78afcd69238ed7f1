(defun (defun_header function_name: (_) @documented) . (str_lit) . (_))
(list_lit . (sym_lit) @_form . (sym_lit) @documented . (_) . (str_lit)
  (#any-of? @_form "defvar" "defparameter" "defconstant"))
