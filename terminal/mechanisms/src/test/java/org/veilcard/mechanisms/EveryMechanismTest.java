package org.veilcard.mechanisms;

import java.util.List;
import org.veilcard.mechanisms.catalog.Mechanisms;

class EveryMechanismTest extends MechanismContract {
  /** {@link LongModulusTest} has the slowest. */
  @Override
  List<String> names() {
    return Mechanisms.names().stream().filter(name -> !name.equals(LongModulusTest.NAME)).toList();
  }
}
