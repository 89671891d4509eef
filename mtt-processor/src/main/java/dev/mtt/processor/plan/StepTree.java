package dev.mtt.processor.plan;

import dev.mtt.processor.ir.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Joins the trails of one source table into a single plan, in which what they share runs once. */
final class StepTree {
    private final Map<Trail, List<Trail>> followers = new HashMap<>();
    private @Nullable Trail root;

    void add(Trail end) {
        Trail node = end;
        boolean isNew = followers.putIfAbsent(end, new ArrayList<>()) == null;
        while (isNew) {
            Trail before = node.before;
            if (before == null) {
                root = node;
                return;
            }
            isNew = !followers.containsKey(before);
            followers.computeIfAbsent(before, unused -> new ArrayList<>()).add(node);
            node = before;
        }
    }

    List<Step> steps() {
        return root == null ? List.of() : from(root);
    }

    private List<Step> from(Trail start) {
        List<Step> steps = new ArrayList<>();
        Trail node = start;
        while (true) {
            Map<Boolean, List<Trail>> next = followers.getOrDefault(node, List.of()).stream()
                    .collect(Collectors.groupingBy(trail -> trail.startsHandler));
            List<Trail> handlers = next.getOrDefault(true, List.of());
            List<Trail> others = next.getOrDefault(false, List.of());
            if (node.step instanceof Step.Attempt attempt && !handlers.isEmpty()) {
                steps.add(new Step.Attempt(attempt.failure(), from(handlers.get(0))));
            } else if (node.step != null) {
                steps.add(node.step);
            }
            if (others.size() != 1) {
                if (!others.isEmpty()) {
                    steps.add(new Step.Fork(others.stream().map(this::from).toList()));
                }
                return steps;
            }
            node = others.get(0);
        }
    }
}
