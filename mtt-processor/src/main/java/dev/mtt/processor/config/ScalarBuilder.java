package dev.mtt.processor.config;

import dev.mtt.processor.diagnostic.Position;
import java.util.ArrayList;
import java.util.List;

/** Joins pieces of text into one scalar that still knows where each piece was written. */
final class ScalarBuilder {
    private final StringBuilder text = new StringBuilder();
    private final StringBuilder template = new StringBuilder();
    private final List<Node.Anchor> anchors = new ArrayList<>();

    void append(Node.Scalar piece) {
        template.append(piece.template());
        appendText(piece, 0, piece.text().length());
    }

    /** Appends part of a string in which nothing has been filled in. */
    void append(Node.Scalar literal, int from, int to) {
        template.append(literal.text(), from, to);
        appendText(literal, from, to);
    }

    private void appendText(Node.Scalar piece, int from, int to) {
        if (from == to) {
            return;
        }
        int first = piece.anchorsUpTo(from);
        boolean verbatim = first == 0 || piece.anchors().get(first - 1).verbatim();
        anchors.add(new Node.Anchor(text.length(), piece.positionAt(from).offset(), verbatim));
        for (Node.Anchor anchor : piece.anchors().subList(first, piece.anchorsUpTo(to - 1))) {
            anchors.add(new Node.Anchor(text.length() + anchor.inText() - from, anchor.inFile(), anchor.verbatim()));
        }
        text.append(piece.text(), from, to);
    }

    Node.Scalar build(Position position) {
        return new Node.Scalar(text.toString(), template.toString(), Node.Kind.STRING, position, List.copyOf(anchors));
    }
}
