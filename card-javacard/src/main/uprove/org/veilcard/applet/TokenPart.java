package org.veilcard.applet;

/** A class that works for U-Prove in one group, with the rest of that scheme at hand. */
abstract class TokenPart extends Component {
  final UProve scheme;
  final Group group;
  final Scalars scalars;
  final TokenKey key;
  final TokenLayout layout;
  final TokenRoute route;
  final TokenHash hash;

  /** The bytes of an element of the group. */
  final short elementLength;

  TokenPart(UProve scheme) {
    super(scheme.parts);
    this.scheme = scheme;
    group = scheme.group;
    elementLength = group.length;
    scalars = group.scalars;
    key = scheme.key;
    layout = scheme.layout;
    route = scheme.route;
    hash = new TokenHash(parts);
  }
}
