package io.github.cameltransform.sparksql;

import org.apache.spark.sql.SparkSession;

/** Spark in local mode, on loopback. */
final class Spark {
    private Spark() {}

    static SparkSession start() {
        SparkSession spark = SparkSession.builder()
                .master("local[*]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.sql.ansi.enabled", true)
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.sql.warehouse.dir", "target/warehouse")
                .getOrCreate();
        spark.sparkContext().setLogLevel("OFF");
        return spark;
    }
}
