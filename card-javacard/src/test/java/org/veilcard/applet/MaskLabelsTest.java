package org.veilcard.applet;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Masks of different lengths that shared a label would not show it in their responses. */
class MaskLabelsTest {
  private static final Set<String> NO_VARIABLES =
      Set.of("SEED_LENGTH", "QUALIFIER_LENGTH", "COMPLEMENT", "ATTRIBUTE");

  @Test
  void noTwoVariablesOfAnyOwnersShareALabel() throws IllegalAccessException {
    List<Short> variables = new ArrayList<>();
    for (Field field : Masks.class.getDeclaredFields()) {
      int modifiers = field.getModifiers();
      if (Modifier.isStatic(modifiers)
          && !Modifier.isPrivate(modifiers)
          && !NO_VARIABLES.contains(field.getName())) {
        variables.add(field.getShort(null));
      }
    }
    for (short attribute = 1; attribute <= Definition.MOST_ATTRIBUTES; attribute++) {
      variables.add(Masks.ofAttribute(attribute));
    }

    List<Short> labels = new ArrayList<>();
    for (short variable : variables) {
      assertThat(variable & Masks.COMPLEMENT).isZero();
      if (variable > 0xFF) {
        labels.add(variable);
      } else {
        for (short slot = 0; slot < Wallet.SLOTS; slot++) {
          labels.add(Masks.ownedBy(slot, variable));
        }
      }
    }
    assertThat(labels).contains(Masks.S_TILDE, Masks.V_PRIME).doesNotHaveDuplicates();
  }
}
