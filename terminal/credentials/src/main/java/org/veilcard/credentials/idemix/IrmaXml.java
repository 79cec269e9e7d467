package org.veilcard.credentials.idemix;

import static java.math.BigInteger.ONE;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.veilcard.credentials.BadInputException;
import org.veilcard.credentials.CredentialType;
import org.veilcard.credentials.Scheme;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Keys in IRMA's XML. A key that was read keeps its whole text, revocation elements included. */
final class IrmaXml {
  static final int MAX_BYTES = 256 * 1024;
  private static final String NAMESPACE = "http://www.zurich.ibm.com/security/idemix";

  /** Our own element, which names the one credential type that a key serves. */
  private static final String TYPE = "VeilcardType";

  private static final String PUBLIC = "IssuerPublicKey";
  private static final String PRIVATE = "IssuerPrivateKey";

  /** A key, and the tidied XML that it came from. */
  record Parsed<K>(K key, String xml) {
    @Override
    public String toString() {
      return "an IRMA key";
    }
  }

  private IrmaXml() {}

  static Parsed<PublicKey> parsePublic(String text) {
    Element root = parse(text, PUBLIC);
    Element elements = child(root, "Elements");
    BigInteger n = number(child(elements, "n"));
    Element list = child(elements, "Bases");
    List<BigInteger> bases = children(list).stream().map(IrmaXml::number).toList();
    if (!list.getAttribute("num").strip().equals(Integer.toString(bases.size()))) {
      throw new BadInputException(
          "<Bases> holds " + bases.size() + " bases, but announces otherwise");
    }
    IdemixParameters parameters = IdemixParameters.of(schemeOf(n));
    BigInteger z = number(child(elements, "Z"));
    return new Parsed<>(
        new PublicKey(parameters, n, z, number(child(elements, "S")), bases), write(root));
  }

  static Parsed<Factors> parsePrivate(String text, BigInteger n) {
    Element root = parse(text, PRIVATE);
    Element elements = child(root, "Elements");
    BigInteger p = number(child(elements, "p"));
    BigInteger q = number(child(elements, "q"));
    if (!p.multiply(q).equals(n) || !p.gcd(q).equals(ONE) || p.min(q).equals(ONE)) {
      throw new BadInputException("This private key does not belong to the public key");
    }
    if (!number(child(elements, "pPrime")).equals(p.shiftRight(1))
        || !number(child(elements, "qPrime")).equals(q.shiftRight(1))) {
      throw new BadInputException("pPrime and qPrime do not match p and q");
    }
    return new Parsed<>(new Factors(p, q), write(root));
  }

  /** Returns the public key's ExpiryDate, which IRMA gives in seconds since 1970. */
  static Optional<Instant> expiry(Parsed<PublicKey> key) {
    return optionalChild(key, "ExpiryDate")
        .map(IrmaXml::number)
        .map(
            seconds ->
                Instant.ofEpochSecond(
                    seconds.min(BigInteger.valueOf(Instant.MAX.getEpochSecond())).longValue()));
  }

  /** Returns the text of the type that a public key is reserved for, if it is. */
  static Optional<String> type(Parsed<PublicKey> key) {
    return optionalChild(key, TYPE).map(Element::getTextContent);
  }

  /** Returns the key with a note that reserves it for a type, unless it has such a note. */
  static Parsed<PublicKey> reservedFor(CredentialType type, Parsed<PublicKey> key) {
    if (type(key).isPresent()) {
      return key;
    }
    Element root = parse(key.xml(), PUBLIC);
    add(root, TYPE, type);
    return new Parsed<>(key.key(), write(root));
  }

  private static Optional<Element> optionalChild(Parsed<PublicKey> key, String name) {
    return children(parse(key.xml(), PUBLIC)).stream()
        .filter(each -> name.equals(each.getLocalName()))
        .findFirst();
  }

  static Scheme schemeOf(BigInteger n) {
    return switch (n.bitLength()) {
      case 1024 -> Scheme.IDEMIX_1024;
      case 2048 -> Scheme.IDEMIX_2048;
      default ->
          throw new BadInputException("The key has " + n.bitLength() + " bits, not 1024 or 2048");
    };
  }

  static String write(PublicKey key, Instant expiry) {
    Element root = newKey(PUBLIC, expiry);
    Element elements = add(root, "Elements", "");
    add(elements, "n", key.n());
    add(elements, "Z", key.z());
    add(elements, "S", key.s());
    Element bases = add(elements, "Bases", "");
    bases.setAttribute("num", Integer.toString(key.r().size()));
    for (int i = 0; i < key.r().size(); i++) {
      add(bases, "Base_" + i, key.r().get(i));
    }
    add(add(root, "Features", ""), "Epoch", "").setAttribute("length", "432000");
    return write(root);
  }

  static String write(Factors factors, Instant expiry) {
    Element root = newKey(PRIVATE, expiry);
    Element elements = add(root, "Elements", "");
    add(elements, "p", factors.p);
    add(elements, "q", factors.q);
    add(elements, "pPrime", factors.p.shiftRight(1));
    add(elements, "qPrime", factors.q.shiftRight(1));
    return write(root);
  }

  private static String write(Element root) {
    try {
      Transformer transformer = TransformerFactory.newDefaultInstance().newTransformer();
      transformer.setOutputProperty(OutputKeys.INDENT, "yes");
      StringWriter out = new StringWriter();
      transformer.transform(new DOMSource(root), new StreamResult(out));
      return out.toString().replace("\r\n", "\n");
    } catch (TransformerException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Element parse(String text, String rootName) {
    Element root;
    try {
      root = builder().parse(new InputSource(new StringReader(text.strip()))).getDocumentElement();
    } catch (SAXException | IOException e) {
      // The parser's message could quote a private key.
      boolean cut =
          text.isBlank() || (text.strip().startsWith("<") && !text.contains("</" + rootName + ">"));
      throw new BadInputException(
          cut
              ? "The key is truncated: its XML ends too early"
              : "It is not well-formed XML without a DOCTYPE");
    }
    if (!rootName.equals(root.getLocalName()) || !NAMESPACE.equals(root.getNamespaceURI())) {
      throw new BadInputException("It is not an IRMA <" + rootName + ">");
    }
    trim(root);
    return root;
  }

  /** Drops the space around numbers, which gabi does not accept. */
  private static void trim(Node parent) {
    for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
      if (node.getNodeType() == Node.TEXT_NODE) {
        node.setNodeValue(node.getNodeValue().strip());
      }
      trim(node);
    }
  }

  private static DocumentBuilder builder() {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      factory.setAttribute("jdk.xml.maxElementDepth", "8");
      DocumentBuilder builder = factory.newDocumentBuilder();
      builder.setErrorHandler(new DefaultHandler());
      return builder;
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Element newKey(String rootName, Instant expiry) {
    Document document = builder().newDocument();
    Element root = document.createElementNS(NAMESPACE, rootName);
    add(root, "Counter", 0);
    add(root, "ExpiryDate", expiry.getEpochSecond());
    return root;
  }

  private static Element add(Element parent, String name, Object content) {
    Element child = parent.getOwnerDocument().createElementNS(NAMESPACE, name);
    child.setTextContent(content.toString());
    parent.appendChild(child);
    return child;
  }

  private static List<Element> children(Element parent) {
    List<Element> children = new ArrayList<>();
    for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
      if (node instanceof Element element) {
        children.add(element);
      }
    }
    return children;
  }

  private static Element child(Element parent, String name) {
    List<Element> found =
        children(parent).stream().filter(each -> name.equals(each.getLocalName())).toList();
    if (found.size() != 1) {
      throw new BadInputException("The key must have one <" + name + ">, not " + found.size());
    }
    return found.get(0);
  }

  private static BigInteger number(Element element) {
    String digits = element.getTextContent();
    if (!digits.matches("[0-9]{1,1300}")) {
      throw new BadInputException(
          "<" + element.getLocalName() + "> is not a decimal number of a key's size");
    }
    return new BigInteger(digits);
  }
}
