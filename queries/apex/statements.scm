; Java's query names nodes that this grammar lacks.
