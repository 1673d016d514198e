package io.sealift.proto.json;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Transfers by name. Unless this is the last page, {@code next} asks for the one after. */
public record TransferPage(List<TransferDocument> transfers, @Nullable String next) {}
