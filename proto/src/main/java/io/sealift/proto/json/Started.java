package io.sealift.proto.json;

/** What a request has started: one run, or a series of several. */
public sealed interface Started permits RunDocument, SeriesDocument {}
