package org.veilcard.ticketing.office;

import java.util.Arrays;
import java.util.Locale;
import org.veilcard.ticketing.PilotException;

/** What a member of staff may do. Each role includes those before it. */
public enum Role {
  /** Reads the reports. */
  READ_ONLY,
  /** Serves riders, voids a sale of their own shift, and cashes up. */
  CLERK,
  /** Refunds and exchanges, exports a rider's data, and reads all shifts and the audit trail. */
  SUPERVISOR,
  /** Manages accounts, and erases riders. */
  ADMINISTRATOR;

  public static Role parse(String text) {
    return Arrays.stream(values())
        .filter(role -> role.toString().equalsIgnoreCase(text))
        .findFirst()
        .orElseThrow(
            () ->
                new PilotException(
                    "\""
                        + text
                        + "\" is no role. Choose read-only, clerk, supervisor or administrator."));
  }

  public boolean includes(Role other) {
    return compareTo(other) >= 0;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
