import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.tools.javac.file.JavacFileManager;
import com.sun.tools.javac.parser.JavaTokenizer;
import com.sun.tools.javac.parser.ScannerFactory;
import com.sun.tools.javac.parser.Tokens;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.JCDiagnostic;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

public class Javac {
    public static void main(String[] arguments) throws IOException {
        Context context = new Context();
        JavacFileManager.preRegister(context);
        ScannerFactory factory = ScannerFactory.instance(context);
        BufferedReader paths = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String path : paths.lines().toList()) {
            byte[] stored = Files.readAllBytes(Path.of(path));
            boolean valid = Arrays.equals(stored, new String(stored, UTF_8).getBytes(UTF_8));
            Charset charset = valid ? UTF_8 : ISO_8859_1;
            // javac skips processComment for a line comment that the file's end cuts off.
            String text = new String(stored, charset) + "\n";
            System.out.println(new Lexer(factory, text, charset).answer());
        }
    }

    static class Lexer extends JavaTokenizer {
        private final StringBuilder spans = new StringBuilder();
        private final String text;
        private final Charset charset;
        private String complaint;
        private int index;
        private int bytes;

        Lexer(ScannerFactory factory, String text, Charset charset) {
            super(factory, text.toCharArray(), text.length());
            this.text = text;
            this.charset = charset;
        }

        String answer() {
            while (complaint == null && readToken().kind != Tokens.TokenKind.EOF) {}
            return complaint == null ? spans.toString() : "!" + complaint;
        }

        @Override
        protected void lexError(int position, JCDiagnostic.Error error) {
            complaint = error.key() + " at character " + position;
            tk = Tokens.TokenKind.ERROR;
        }

        @Override
        protected Tokens.Comment processComment(int start, int end, Tokens.Comment.CommentStyle style) {
            mark(start);
            mark(end);
            return super.processComment(start, end, style);
        }

        private void mark(int next) {
            bytes += text.substring(index, next).getBytes(charset).length;
            index = next;
            spans.append(bytes).append(' ');
        }
    }
}
