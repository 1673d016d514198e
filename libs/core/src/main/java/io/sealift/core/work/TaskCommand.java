package io.sealift.core.work;

/** A command from the worker that holds a task, or wants to. */
public interface TaskCommand {
  TaskRef task();

  /** Random, and the same in all commands of one claim. */
  String token();
}
