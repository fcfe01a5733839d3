package io.github.cameltransform.sparksql;

import static org.apache.spark.sql.functions.expr;

import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The benchmark's job in Spark. It prints the median seconds of three runs, after one to warm up. */
public final class SparkJob {
    private SparkJob() {}

    public static void main(String[] files) throws IOException {
        try (SparkSession spark = Spark.start()) {
            StructType schema = spark.read().json(files[0]).schema();
            double[] seconds = new double[4];
            for (int run = 0; run < seconds.length; run++) {
                long start = System.nanoTime();
                spark.read()
                        .schema(schema)
                        .json(files[0])
                        .filter("status <> 'test'")
                        .withColumn("total", expr("price * quantity"))
                        .withColumn("name", expr("concat(first, ' ', last)"))
                        .withColumn("city", expr("upper(city)"))
                        .write()
                        .json(files[1] + run);
                seconds[run] = (System.nanoTime() - start) / 1e9;
                FileUtil.fullyDelete(new File(files[1] + run));
            }
            Arrays.sort(seconds, 1, seconds.length);
            System.out.println(seconds[2]);
        }
    }
}
