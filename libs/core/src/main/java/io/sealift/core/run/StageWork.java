package io.sealift.core.run;

import io.sealift.core.work.Stage;

/** A run's open tasks in one stage. */
public record StageWork(Stage stage, int waiting, int running) {}
