package io.sealift.e2e;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What Prometheus would hold after one visit to some pods, by the chart's ServiceMonitor. */
record Scrape(List<Sample> samples) {
  private static final Pattern LINE = Pattern.compile("(\\w+)(?:\\{(.*)})? (\\S+)");
  private static final Pattern LABEL = Pattern.compile("(\\w+)=~?\"([^\"]*)\"");
  private static final Pattern SELECTOR = Pattern.compile("(\\w+)\\{([^}]*)}");
  private static final Pattern GROUPING = Pattern.compile("by \\(([^)]*)\\) [(\\w]*$");

  record Sample(String metric, Map<String, String> labels, double value) {
    String series() {
      return labels.entrySet().stream()
          .map(label -> label.getKey() + "=\"" + label.getValue() + "\"")
          .collect(Collectors.joining(",", metric + "{", "}"));
    }
  }

  static Scrape of(Chart chart, List<Pod> pods) {
    JsonNode endpoint = chart.all("ServiceMonitor").get(0).at("/spec/endpoints/0");
    List<Sample> samples = new ArrayList<>();
    for (Pod pod : pods) {
      Map<String, String> target =
          new HashMap<>(Map.of("namespace", Chart.NAMESPACE, "instance", pod.name));
      Map<String, String> discovered =
          chart
              .workload(pod.service)
              .at("/spec/template/metadata/labels")
              .propertyStream()
              .collect(
                  Collectors.toMap(
                      label ->
                          "__meta_kubernetes_pod_label_" + label.getKey().replaceAll("\\W", "_"),
                      label -> label.getValue().asText()));
      for (JsonNode rule : endpoint.get("relabelings")) {
        target.put(
            rule.get("targetLabel").asText(),
            requireNonNull(
                rule.path("replacement")
                    .asText(discovered.get(rule.at("/sourceLabels/0").asText()))));
      }
      samples.add(new Sample("up", target, 1));
      pod.get(endpoint.get("port").asText(), endpoint.get("path").asText())
          .body()
          .lines()
          .map(LINE::matcher)
          .filter(Matcher::matches)
          .forEach(
              line -> {
                Map<String, String> labels = labels(Objects.toString(line.group(2), ""));
                labels.putAll(target);
                samples.add(
                    new Sample(
                        line.group(1),
                        labels,
                        Double.parseDouble(line.group(3).replace("Inf", "Infinity"))));
              });
    }
    return new Scrape(samples);
  }

  private static Map<String, String> labels(String text) {
    return LABEL
        .matcher(text)
        .results()
        .collect(
            Collectors.toMap(
                label -> label.group(1),
                label -> label.group(2),
                (first, second) -> second,
                TreeMap::new));
  }

  /** The values of a metric's series that have these labels, such as {@code stage="import"}. */
  List<Double> values(String metric, String labels) {
    return named(metric)
        .filter(sample -> sample.labels().entrySet().containsAll(labels(labels).entrySet()))
        .map(Sample::value)
        .toList();
  }

  private Stream<Sample> named(String metric) {
    return samples.stream().filter(sample -> sample.metric().equals(metric));
  }

  /** The metrics, labels and label values that a query names and no pod exports. */
  List<String> missingFrom(String query) {
    List<String> missing = new ArrayList<>();
    assertThat(SELECTOR.matcher(query).results()).as("selectors in %s", query).isNotEmpty();
    assertThat(SELECTOR.matcher(query).replaceAll(""))
        .as("metrics of any installation")
        .doesNotContain("sealift");
    SELECTOR
        .matcher(query)
        .results()
        .forEach(
            selector -> {
              String metric = selector.group(1);
              labels(selector.group(2))
                  .forEach(
                      (label, choices) ->
                          Stream.of(choices.split("\\|"))
                              .map(value -> label + "=\"" + value + "\"")
                              .filter(pair -> values(metric, pair).isEmpty())
                              .forEach(pair -> missing.add(metric + " with " + pair)));
              // A grouping belongs to the selector that follows it.
              GROUPING
                  .matcher(query.substring(0, selector.start()))
                  .results()
                  .flatMap(grouping -> Stream.of(grouping.group(1).split(", ")))
                  .filter(
                      label ->
                          named(metric).noneMatch(sample -> sample.labels().containsKey(label)))
                  .forEach(label -> missing.add(metric + " by " + label));
            });
    return missing;
  }

  /** Has Prometheus's own engine work a query out. */
  void assertGives(String query, int value, Path directory) throws IOException {
    List<Map<String, String>> series =
        samples.stream()
            .filter(sample -> query.contains(sample.metric()))
            .map(
                sample ->
                    Map.of("series", sample.series(), "values", Double.toString(sample.value())))
            .toList();
    Map<String, Object> expectation =
        Map.of("expr", query, "exp_samples", List.of(Map.of("labels", "{}", "value", value)));
    Path file = directory.resolve("scrape.yaml");
    Program.JSON.writeValue(
        file.toFile(),
        Map.of(
            "tests",
            List.of(
                Map.of(
                    "interval",
                    "1m",
                    "input_series",
                    series,
                    "promql_expr_test",
                    List.of(expectation)))));
    Promtool.check("test", "rules", file.toString());
  }
}
