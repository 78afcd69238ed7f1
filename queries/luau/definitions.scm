(function_declaration name: (_) @name) @definition.function

(function_declaration "local") @private
