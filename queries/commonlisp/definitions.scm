(defun (defun_header function_name: (sym_lit) @name)) @definition.function
(list_lit . (sym_lit) @_form . (sym_lit) @name
  (#any-of? @_form "defclass" "defstruct" "deftype")) @definition.type
(list_lit . (sym_lit) @_form . (sym_lit) @name
  (#any-of? @_form "defvar" "defparameter" "defconstant")) @definition.value
