package io.sealift.sandbox.standin.execution;

import io.sealift.sandbox.standin.catalog.Names;
import io.sealift.sandbox.standin.postgres.Storage;
import io.sealift.sandbox.standin.tds.RemoteCall;
import io.sealift.sandbox.standin.types.Kind;
import io.sealift.sandbox.standin.types.SqlError;
import io.sealift.sandbox.standin.types.SqlType;
import io.sealift.sandbox.standin.types.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One call of sp_getapplock or sp_releaseapplock, on PostgreSQL's advisory locks. */
final class ApplicationLocks {
  private static final int INVALID = -999;

  private final Context context;
  private final List<RemoteCall.Parameter> arguments;
  private final Map<String, Value> named = new HashMap<>();

  ApplicationLocks(Context context, List<RemoteCall.Parameter> arguments) {
    this.context = context;
    this.arguments = arguments;
  }

  int acquire() {
    bind("@resource", "@lockmode", "@lockowner", "@locktimeout", "@dbprincipal");
    if (!named.containsKey("@lockmode")) {
      throw new SqlError(
          201,
          "Procedure or function 'sp_getapplock' expects parameter '@LockMode', which was not"
              + " supplied.");
    }
    String mode = keyword("@lockmode", "");
    String owner = keyword("@lockowner", "transaction");
    if (Set.of("update", "intentshared", "intentexclusive").contains(mode)) {
      throw SqlError.unsupported("the application lock mode " + mode);
    }
    boolean forSession = owner.equals("session");
    if (!Set.of("shared", "exclusive").contains(mode)
        || !(forSession || owner.equals("transaction"))) {
      return refuse(15625, "Option not recognized for '@LockMode' or '@LockOwner' parameter.");
    }
    if (!forSession && context.transaction.count() == 0) {
      return refuse(
          15626,
          "You attempted to acquire a transactional application lock without an active"
              + " transaction.");
    }
    Object timeout = content("@locktimeout", SqlType.INT);
    String resource = resource();
    context.lockNames.add(context.id, resource, forSession);
    context.backend.retain();
    return (int)
        context.backend.number(
            "SELECT application_lock("
                + Storage.quote(resource)
                + ","
                + mode.equals("shared")
                + ","
                + forSession
                + ","
                + (timeout == null ? Integer.toString(context.settings().lockTimeout()) : timeout)
                + ")");
  }

  int release() {
    bind("@resource", "@lockowner", "@dbprincipal");
    if (!keyword("@lockowner", "transaction").equals("session")) {
      throw SqlError.unsupported("releasing an application lock before its transaction ends");
    }
    String key = "(hashtextextended(" + Storage.quote(resource()) + ",0))";
    if (context.backend.number(
            "SELECT (pg_advisory_unlock" + key + " OR pg_advisory_unlock_shared" + key + ")::int")
        == 0) {
      throw new SqlError(
          1223, "Cannot release the application lock because it is not currently held.");
    }
    return 0;
  }

  private void bind(String... parameters) {
    for (int position = 0; position < arguments.size(); position++) {
      RemoteCall.Parameter argument = arguments.get(position);
      String name =
          argument.name().isEmpty() && position < parameters.length
              ? parameters[position]
              : Names.key(argument.name());
      if (!Arrays.asList(parameters).contains(name)) {
        throw new SqlError(8145, argument.name() + " is not a parameter for this procedure.");
      }
      named.put(name, argument.value());
    }
    if (!keyword("@dbprincipal", "public").equals("public")) {
      throw SqlError.unsupported("application locks of a principal other than public");
    }
  }

  private String resource() {
    Object resource = content("@resource", SqlType.sized(Kind.NVARCHAR, 255));
    if (resource == null) {
      throw new SqlError(1224, "An invalid application lock resource was passed to xp_userlock.");
    }
    return resource.toString();
  }

  private String keyword(String parameter, String fallback) {
    return Names.key(Objects.toString(content(parameter, SqlType.SYSNAME), fallback));
  }

  private @Nullable Object content(String parameter, SqlType type) {
    Value value = named.get(parameter);
    return value == null ? null : context.convert(value, type).content();
  }

  /** These refusals are only information: the return code is all that tells of them. */
  private int refuse(int number, String message) {
    context.response.message(new SqlError(number, 0, 1, SqlError.Reach.NOTHING, message));
    return INVALID;
  }
}
