package com.example;

import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.FunctionLibrary;
import java.math.BigDecimal;

public final class ShopFunctions implements FunctionLibrary {
    @Fn
    public static BigDecimal withTax(BigDecimal net) {
        return net.multiply(new BigDecimal("1.25"));
    }
}
