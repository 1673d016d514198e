package io.sealift.proto.json;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs, the latest first. Unless this is the last page, {@code next} asks for the one after. */
public record RunPage(List<RunDocument> runs, @Nullable String next) {}
