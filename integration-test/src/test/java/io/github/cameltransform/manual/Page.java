package io.github.cameltransform.manual;

import io.github.cameltransform.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.IdGenerator;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** A Markdown file of the manual. */
record Page(Path path, Node document) {
    private static final Parser PARSER = Parser.builder()
            .extensions(List.of(TablesExtension.create()))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS)
            .build();

    static Page of(Path path) {
        try {
            return new Page(path, PARSER.parse(Files.readString(path)));
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    /** All pages, or those whose path has the text of -Dpage in it. */
    static List<Page> all() throws IOException {
        try (Stream<Path> docs = Files.walk(Shell.PROJECT.resolve("docs"));
                Stream<Path> examples = Files.walk(Shell.PROJECT.resolve("examples"), 2)) {
            return Stream.concat(Stream.of(Shell.PROJECT.resolve("README.md")), Stream.concat(docs, examples))
                    .filter(path -> path.toString().endsWith(".md"))
                    .sorted()
                    .map(Page::of)
                    .filter(page -> page.toString().contains(System.getProperty("page", "")))
                    .toList();
        }
    }

    List<Snippet> snippets() {
        List<Snippet> snippets = new ArrayList<>();
        within(document).forEach(node -> {
            if (node instanceof FencedCodeBlock fenced) {
                snippets.add(snippet(node, List.of(fenced.getInfo().split(" +", -1)), fenced.getLiteral()));
            } else if (node instanceof IndentedCodeBlock indented) {
                snippets.add(snippet(node, List.of(), indented.getLiteral()));
            }
        });
        return snippets;
    }

    private Snippet snippet(Node node, List<String> info, String text) {
        return new Snippet(path, node.getSourceSpans().get(0).getLineIndex() + 1, info, text);
    }

    List<String> inlineCode() {
        return all(Code.class).map(Code::getLiteral).toList();
    }

    List<String> brokenLinks() {
        return Stream.concat(
                        all(Link.class).map(Link::getDestination),
                        all(Image.class).map(Image::getDestination))
                .filter(link -> !resolves(URI.create(link)))
                .toList();
    }

    private boolean resolves(URI link) {
        if (link.isAbsolute()) {
            return true;
        }
        Path target = link.getPath().isEmpty() ? path : path.resolveSibling(link.getPath());
        return Files.exists(target)
                && (link.getFragment() == null || of(target).anchors().contains(link.getFragment()));
    }

    private List<String> anchors() {
        IdGenerator ids = IdGenerator.builder().build();
        return all(Heading.class)
                .map(heading -> within(heading)
                        .map(node -> node instanceof Text text
                                ? text.getLiteral()
                                : node instanceof Code code ? code.getLiteral() : "")
                        .collect(Collectors.joining()))
                .map(ids::generateId)
                .toList();
    }

    private <T> Stream<T> all(Class<T> kind) {
        return within(document).filter(kind::isInstance).map(kind::cast);
    }

    private static Stream<Node> within(Node parent) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext)
                .flatMap(child -> Stream.concat(Stream.of(child), within(child)));
    }

    @Override
    public String toString() {
        return Shell.PROJECT.relativize(path).toString();
    }
}
