package io.sealift.proto;

import io.sealift.core.work.Command;

/** A command, with a random id that is the key of its reply. */
public record Request(String id, Command command) {}
