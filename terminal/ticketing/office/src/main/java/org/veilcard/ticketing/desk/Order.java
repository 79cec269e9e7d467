package org.veilcard.ticketing.desk;

/**
 * What a rider asks to buy.
 *
 * @param reference names the sale: an order that is placed again is finished, and not repeated
 */
public record Order(String reference, String rider, String product, int quantity) {}
