package io.github.cameltransform.record;

/** Kafka's rule for topic names. It also keeps a name that comes from data from acting as a URI or a path. */
public final class TopicNames {
    public static final String RULE = "a topic name has 1 to 249 letters, digits, dots, dashes and underscores";

    private TopicNames() {}

    public static boolean isValid(String name) {
        if (name.isEmpty() || name.length() > 249 || name.equals(".") || name.equals("..")) {
            return false;
        }
        for (int index = 0; index < name.length(); index++) {
            char next = name.charAt(index);
            if (next > 'z' || !(Character.isLetterOrDigit(next) || next == '.' || next == '-' || next == '_')) {
                return false;
            }
        }
        return true;
    }

    public static String require(String name) {
        if (!isValid(name)) {
            throw new TransformException(ErrorCode.BAD_TOPIC, Values.describe(name) + " is not a topic: " + RULE);
        }
        return name;
    }
}
