(defProc header: (declProc name: (_) @name)) @definition.function
(declType name: (_) @name) @definition.type
