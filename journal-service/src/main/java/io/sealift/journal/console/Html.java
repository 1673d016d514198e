package io.sealift.journal.console;

import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;

/** The console's two kinds of answer. */
final class Html {
  private Html() {}

  static Response page(TemplateInstance page) {
    return page(Response.Status.OK.getStatusCode(), page);
  }

  static Response page(int status, TemplateInstance page) {
    return Response.status(status).type("text/html; charset=UTF-8").entity(page.render()).build();
  }

  /** The location stays relative, so that it holds behind a proxy. */
  static Response goTo(String path) {
    return Response.status(Response.Status.SEE_OTHER).header(HttpHeaders.LOCATION, path).build();
  }
}
