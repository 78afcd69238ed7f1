<?php

function offsets(string $source): Generator
{
    // The tokenizer calls a shebang inline HTML, though the interpreter skips it.
    if (str_starts_with($source, '#!')) {
        yield from [0, strcspn($source, "\r\n")];
    }
    $offset = 0;
    foreach (token_get_all($source, TOKEN_PARSE) as $token) {
        [$kind, $text] = is_array($token) ? $token : [null, $token];
        if ($kind === T_COMMENT || $kind === T_DOC_COMMENT) {
            yield from [$offset, $offset + strlen($text)];
        }
        $offset += strlen($text);
    }
}

foreach (file('php://stdin', FILE_IGNORE_NEW_LINES) as $path) {
    try {
        echo implode(' ', iterator_to_array(offsets(file_get_contents($path)), false)), "\n";
    } catch (CompileError $error) {
        echo '!', strtok($error->getMessage(), "\r\n"), "\n";
    }
}
