(list_lit . (sym_lit name: (_) @_form) . (sym_lit name: (_) @name)
  (#any-of? @_form "defn" "defmacro" "defmulti")) @definition.function
(list_lit . (sym_lit name: (_) @_form) . (sym_lit name: (_) @name @private)
  (#eq? @_form "defn-")) @definition.function
(list_lit . (sym_lit name: (_) @_form) . (sym_lit name: (_) @name)
  (#any-of? @_form "defprotocol" "defrecord" "deftype")) @definition.type
(list_lit . (sym_lit name: (_) @_form) . (sym_lit name: (_) @name)
  (#any-of? @_form "def" "defonce")) @definition.value
