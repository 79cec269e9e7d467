package org.veilcard.mechanisms;

import java.util.List;
import org.junit.jupiter.api.Tag;

@Tag("exhaustive")
class LongModulusTest extends MechanismContract {
  static final String NAME = "cl-3072";

  @Override
  List<String> names() {
    return List.of(NAME);
  }
}
