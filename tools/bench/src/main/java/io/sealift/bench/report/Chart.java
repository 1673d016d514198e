package io.sealift.bench.report;

import io.sealift.bench.statistics.Estimate;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Each arm's pipeline time for each workload, as SVG. */
public final class Chart {
  private static final int LEFT = 170;
  private static final int LONGEST_BAR = 480;
  private static final int LINE = 22;
  private static final List<String> COLOURS = List.of("#1f6fb2", "#d9822b", "#9aa3ab");

  /** One workload's seconds, by arm. */
  public record Group(String name, Map<String, Estimate> bars) {}

  private Chart() {}

  static String svg(List<Group> groups, String target) {
    double longest =
        groups.stream()
            .flatMap(group -> group.bars().values().stream())
            .mapToDouble(Estimate::high)
            .max()
            .orElse(1);
    double scale = LONGEST_BAR / longest;
    StringBuilder body = new StringBuilder();
    body.append(
        text(10, 22, "Seconds from trigger to checkpoint: medians and their 95% intervals"));
    body.append(text(10, 42, "Target: " + target));
    int y = 60;
    for (Group group : groups) {
      body.append(text(10, y + 14, group.name()));
      Iterator<String> colours = COLOURS.iterator();
      for (Map.Entry<String, Estimate> bar : group.bars().entrySet()) {
        Estimate seconds = bar.getValue();
        long high = LEFT + Math.round(seconds.high() * scale);
        body.append(text(90, y + 14, bar.getKey()))
            .append(
                "<rect x='%s' y='%s' width='%s' height='18' fill='%s'/>\n"
                    .formatted(LEFT, y, Math.round(seconds.median() * scale), colours.next()))
            .append(
                "<path d='M%s %sH%s' stroke='black' stroke-width='2'/>\n"
                    .formatted(LEFT + Math.round(seconds.low() * scale), y + 9, high))
            .append(text(high + 6, y + 14, Table.text(seconds.median())));
        y += LINE;
      }
      y += LINE / 2;
    }
    return "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='%s' font-family='sans-serif' font-size='13'>\n"
            .formatted(y)
        + "<rect width='100%' height='100%' fill='white'/>\n"
        + body
        + "</svg>\n";
  }

  private static String text(long x, long y, String content) {
    return "<text x='%s' y='%s'>%s</text>\n"
        .formatted(x, y, content.replace("&", "&amp;").replace("<", "&lt;"));
  }
}
