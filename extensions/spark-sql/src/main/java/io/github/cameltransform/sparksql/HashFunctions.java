package io.github.cameltransform.sparksql;

import com.dynatrace.hash4j.hashing.Hashing;
import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

final class HashFunctions {
    private static final int SEED = 42;

    private HashFunctions() {}

    @Fn(
            doc = "The MD5 digest, in hex.",
            examples = @Example(expression = "md5('')", result = "\"d41d8cd98f00b204e9800998ecf8427e\""))
    public static String md5(byte[] data) {
        return DigestUtils.md5Hex(data);
    }

    @Fn(
            names = {"sha1", "sha"},
            doc = "The SHA-1 digest, in hex.",
            examples = @Example(expression = "left(sha1('abc'), 8)", result = "\"a9993e36\""))
    public static String sha1(byte[] data) {
        return DigestUtils.sha1Hex(data);
    }

    @Fn(
            doc = "The SHA-2 digest of 224, 256, 384 or 512 bits, in hex. 0 means 256.",
            examples = @Example(expression = "left(sha2('abc', 256), 8)", result = "\"ba7816bf\""))
    public static @Nullable String sha2(byte[] data, int bits) {
        return Set.of(0, 224, 256, 384, 512).contains(bits)
                ? new DigestUtils("SHA-" + (bits == 0 ? 256 : bits)).digestAsHex(data)
                : null;
    }

    @Fn(doc = "The CRC-32 checksum.", examples = @Example(expression = "crc32('abc')", result = "891568578"))
    public static long crc32(byte[] data) {
        var checksum = new CRC32();
        checksum.update(data);
        return checksum.getValue();
    }

    @Fn(
            doc = "Spark's 32-bit Murmur3 hash of the arguments. It depends on their types.",
            examples = @Example(expression = "hash(NULL)", result = "42"))
    public static int hash(@Nullable Object first, @Nullable Object... others) {
        return (int) fold(Arrays.asList(others), fold(first, SEED, HashFunctions::murmur), HashFunctions::murmur);
    }

    @Fn(
            doc = "Spark's 64-bit xxHash of the arguments.",
            examples = @Example(expression = "xxhash64(NULL)", result = "42"))
    public static long xxhash64(@Nullable Object first, @Nullable Object... others) {
        Hash hash = (bytes, seed) -> Hashing.xxh64(seed).hashBytesToLong(bytes);
        return fold(Arrays.asList(others), fold(first, SEED, hash), hash);
    }

    private interface Hash {
        long of(byte[] bytes, long seed);
    }

    /** Each part's hash is the seed of the next. */
    private static long fold(@Nullable Object value, long seed, Hash hash) {
        if (value == null) {
            return seed;
        } else if (value instanceof List<?> parts) {
            long running = seed;
            for (Object part : parts) {
                running = fold(part, running, hash);
            }
            return running;
        }
        // Adding zero turns -0.0 into 0.0.
        return switch (Kind.of(value)) {
            case STRING, BINARY -> hash.of(Casts.toBinary(value), seed);
            case BOOLEAN, TINYINT, SMALLINT, INT ->
                hash.of(Arrays.copyOf(littleEndian(Casts.toLong(value)), Integer.BYTES), seed);
            case BIGINT -> hash.of(littleEndian((Long) value), seed);
            case FLOAT -> fold(Float.floatToIntBits((Float) value + 0.0f), seed, hash);
            case DOUBLE -> fold(Double.doubleToLongBits(Casts.toDouble(value) + 0.0), seed, hash);
            case DECIMAL -> {
                BigInteger digits = ((Decimal) value).value.unscaledValue();
                yield fold(
                        ((Decimal) value).precision <= 18 ? Long.valueOf(digits.longValue()) : digits.toByteArray(),
                        seed,
                        hash);
            }
            case DATE -> fold(DateFunctions.unixDate((LocalDate) value), seed, hash);
            case TIMESTAMP, TIMESTAMP_NTZ -> fold(Timestamps.micros(Timestamps.instant(value)), seed, hash);
            case YEAR_MONTH -> fold(((Interval) value).months(), seed, hash);
            case DAY_TIME -> fold(((Interval) value).micros(), seed, hash);
            case STRUCT -> fold(Row.of(value).values(), seed, hash);
            default -> throw Failures.wrongType(Failures.describe(value) + " cannot be hashed");
        };
    }

    private static byte[] littleEndian(long number) {
        return ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(number)
                .array();
    }

    /** No library has Spark's Murmur3, which mixes each byte after the last whole word as a word of its own. */
    private static long murmur(byte[] bytes, long seed) {
        ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int hash = (int) seed;
        while (words.hasRemaining()) {
            int word = words.remaining() >= Integer.BYTES ? words.getInt() : words.get();
            hash = Integer.rotateLeft(hash ^ (Integer.rotateLeft(word * 0xcc9e2d51, 15) * 0x1b873593), 13) * 5
                    + 0xe6546b64;
        }
        hash ^= bytes.length;
        hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
        hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
        return hash ^ (hash >>> 16);
    }
}
