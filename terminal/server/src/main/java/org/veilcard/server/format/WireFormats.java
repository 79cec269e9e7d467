package org.veilcard.server.format;

import java.util.List;
import java.util.ServiceLoader;

/** The registered formats, loaded once. */
final class WireFormats {
  static final List<WireFormat> ALL =
      ServiceLoader.load(WireFormat.class, WireFormat.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private WireFormats() {}
}
