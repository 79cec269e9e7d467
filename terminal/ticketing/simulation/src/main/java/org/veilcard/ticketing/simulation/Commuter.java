package org.veilcard.ticketing.simulation;

import java.util.List;
import org.veilcard.ticketing.fares.Product;
import org.veilcard.ticketing.fares.Station;

/** A simulated rider's habits, and the card that they carry now. */
final class Commuter {
  final String id;
  final List<Product> products;
  final Station home;
  final Station work;
  RiderCard wallet;

  Commuter(String id, List<Product> products, Station home, Station work, RiderCard wallet) {
    this.id = id;
    this.products = products;
    this.home = home;
    this.work = work;
    this.wallet = wallet;
  }
}
