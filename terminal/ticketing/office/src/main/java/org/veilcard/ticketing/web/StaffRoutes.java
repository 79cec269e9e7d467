package org.veilcard.ticketing.web;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.Handler;
import org.veilcard.ticketing.office.Role;
import org.veilcard.ticketing.office.Staff;

/** Registers pages that need a role. The check is part of each handler, so no path can miss it. */
record StaffRoutes(RoutesConfig routes, Role role) {
  void get(String path, Handler handler) {
    routes.get(path, guarded(handler));
  }

  void post(String path, Handler handler) {
    routes.post(path, guarded(handler));
  }

  private Handler guarded(Handler handler) {
    return context -> {
      require(context, role);
      handler.handle(context);
    };
  }

  static void require(Context context, Role role) {
    if (!has(context, role)) {
      throw new ForbiddenResponse(
          "This needs the role %s, and yours is %s.".formatted(role, login(context).role()));
    }
  }

  static boolean has(Context context, Role role) {
    return login(context).role().includes(role);
  }

  /** The name of whoever sent the request. */
  static String staff(Context context) {
    return login(context).staff();
  }

  private static Staff.Login login(Context context) {
    return Logins.current(context).orElseThrow();
  }
}
