package io.sealift.sandbox.standin.tsql;

import java.util.List;

/** A statement about logins, users or permissions. */
public sealed interface Security {
  record CreateLogin(String name, String password) implements Security {
    @Override
    public String toString() {
      return "CreateLogin[" + name + "]";
    }
  }

  record DropLogin(String name) implements Security {}

  record CreateUser(String name, String login) implements Security {}

  record DropUser(String name, boolean ifExists) implements Security {}

  /** The action is GRANT, DENY or REVOKE; the class is DATABASE, SCHEMA or OBJECT. */
  record Permit(
      String action,
      List<String> permissions,
      String securableClass,
      ObjectName securable,
      List<String> users)
      implements Security {}
}
