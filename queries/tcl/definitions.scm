(procedure name: (_) @name) @definition.function
