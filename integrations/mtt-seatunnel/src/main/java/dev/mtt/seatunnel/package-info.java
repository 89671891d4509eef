/** A compiled job as one SeaTunnel transform: {@code Mtt { job = "com.acme.OrdersJob" }}. */
@NullMarked
package dev.mtt.seatunnel;

import org.jspecify.annotations.NullMarked;
