(block . [(identifier) (string_lit)]+ @name . (block_start)) @definition.scope
