package io.github.cameltransform.javascript;

import com.oracle.js.parser.ErrorManager;
import com.oracle.js.parser.Parser;
import com.oracle.js.parser.ScriptEnvironment;
import com.oracle.js.parser.Source;
import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.Block;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.ForNode;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.LexicalContext;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.Node;
import com.oracle.js.parser.ir.Scope;
import com.oracle.js.parser.ir.Symbol;
import com.oracle.js.parser.ir.UnaryNode;
import com.oracle.js.parser.ir.VarNode;
import com.oracle.js.parser.ir.visitor.NodeVisitor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a script declares at its top level, and what its functions keep in closures, by GraalJS's own parser. A running
 * script shows neither: a closure's variables cannot be read, and so cannot be saved.
 */
final class Scopes extends NodeVisitor<LexicalContext> {
    private static final int ECMASCRIPT_2025 = 16;

    /** @param owner where the function or block starts that declares it */
    private record Use(
            String name, int position, int owner, @Nullable Symbol symbol, boolean called) {}

    private final List<Symbol> topLevel = new ArrayList<>();
    private final List<Use> uses = new ArrayList<>();
    private final IdentityHashMap<Scope, Integer> starts = new IdentityHashMap<>();
    private final IdentityHashMap<Symbol, Expression> fixed = new IdentityHashMap<>();
    private final Set<Symbol> assigned = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Integer> declarations = new HashSet<>();
    private @Nullable Node callee;
    private boolean reachesGlobals;

    private Scopes() {
        super(new LexicalContext());
    }

    /** For a script whose syntax is right. */
    static Scopes of(String script) {
        ScriptEnvironment environment = ScriptEnvironment.builder()
                .ecmaScriptVersion(ECMASCRIPT_2025)
                .annexB(true)
                .shebang(true)
                .allowBigInt(true)
                .classFields(true)
                .privateFieldsIn(true)
                .build();
        FunctionNode program = new Parser(
                        environment, Source.sourceFor("script", script), new ErrorManager.ThrowErrorManager())
                .parse();
        Scopes scopes = new Scopes();
        for (Symbol symbol : program.getBody().getScope().getSymbols()) {
            if (!symbol.isInternal() && !symbol.getName().startsWith(":")) {
                scopes.topLevel.add(symbol);
            }
        }

        program.accept(scopes);
        return scopes;
    }

    List<String> topLevel() {
        return topLevel.stream().map(Symbol::getName).sorted().toList();
    }

    /** The top-level constants that are written as numbers or text. */
    List<String> constants() {
        return topLevel.stream()
                .filter(symbol -> symbol.isConst() && fixed.get(symbol) instanceof LiteralNode.PrimitiveLiteralNode)
                .map(Symbol::getName)
                .toList();
    }

    /** Whether it has more at its top level than functions, and numbers or texts that stay as they are. */
    boolean keepsData() {
        return reachesGlobals
                || topLevel.stream().anyMatch(symbol -> assigned.contains(symbol) || !fixed.containsKey(symbol));
    }

    @Override
    public boolean enterBlock(Block block) {
        // The body of an arrow may start just where a function inside it does.
        int function = lc.getCurrentFunction().getStart();
        boolean ofFunction =
                block.getScope().isFunctionBodyScope() || block.getScope().isFunctionParameterScope();
        starts.put(block.getScope(), ofFunction ? function : Math.max(block.getStart(), function));
        return true;
    }

    @Override
    public boolean enterCallNode(CallNode call) {
        callee = call.isNew() ? null : call.getFunction();
        return true;
    }

    @Override
    public boolean enterVarNode(VarNode declaration) {
        Scope scope = declaring(declaration.getName().getName());
        Expression value = declaration.getInit();
        declarations.add(declaration.getName().getStart());
        if (scope != null) {
            Symbol symbol = scope.getExistingSymbol(declaration.getName().getName());
            if (fixed.containsKey(symbol)
                    || !(value instanceof LiteralNode.PrimitiveLiteralNode || value instanceof FunctionNode)) {
                assigned.add(symbol);
            }
            fixed.put(symbol, value);
        }
        return true;
    }

    @Override
    public boolean enterBinaryNode(BinaryNode operation) {
        return noteTarget(operation.isAssignment() ? operation.getLhs() : null);
    }

    @Override
    public boolean enterUnaryNode(UnaryNode operation) {
        return noteTarget(operation.isAssignment() ? operation.getExpression() : null);
    }

    @Override
    public boolean enterForNode(ForNode loop) {
        return noteTarget(loop.isForInOrOf() ? loop.getInit() : null);
    }

    /** Any name in it counts as assigned, as it may be a pattern. */
    private boolean noteTarget(@Nullable Expression target) {
        if (target != null) {
            target.accept(new NodeVisitor<>(lc.copy()) {
                @Override
                public boolean enterIdentNode(IdentNode name) {
                    Scope scope = declaring(name.getName());
                    reachesGlobals |= scope == null && !name.isPropertyName() && !name.isThis();
                    return scope == null || assigned.add(scope.getExistingSymbol(name.getName()));
                }
            });
        }
        return true;
    }

    @Override
    public boolean enterIdentNode(IdentNode name) {
        reachesGlobals |= name.getName().matches("globalThis|eval|Function");
        if (name.isPrivate()) {
            uses.add(new Use(name.getName(), name.getStart(), -1, null, false));
        } else if (name.isThis()) {
            FunctionNode owner = lc.getCurrentNonArrowFunction();
            if (!owner.isProgram()) {
                uses.add(new Use("this", name.getStart(), owner.getStart(), null, false));
            }
        } else if (!name.isPropertyName() && !declarations.contains(name.getStart())) {
            Scope scope = declaring(name.getName());
            Symbol symbol = scope == null ? null : scope.getExistingSymbol(name.getName());
            if (scope != null
                    && symbol != null
                    && starts.containsKey(scope)
                    && !scope.isGlobalScope()
                    && !symbol.isFunctionSelf()) {
                uses.add(new Use(name.getName(), name.getStart(), starts.get(scope), symbol, name.equals(callee)));
            }
        }
        return true;
    }

    @Override
    public boolean enterAccessNode(AccessNode access) {
        if (access.isPrivate()) {
            uses.add(new Use(access.getProperty(), access.getFinish() - 1, -1, null, false));
        }
        return true;
    }

    private @Nullable Scope declaring(String name) {
        Scope scope = lc.getCurrentScope();
        while (scope != null && !scope.hasSymbol(name)) {
            scope = scope.getParent();
        }
        return scope;
    }

    /** Whether the function in this range uses nothing from the functions and blocks around it. */
    boolean standsAlone(int start, int end) {
        return uses.stream().noneMatch(use -> use.position >= start && use.position < end && use.owner < start);
    }

    /** A variable that the function in this range keeps out of sight and that could change, if there is one. */
    @Nullable
    String hiddenVariable(int start, int end) {
        return hiddenVariable(start, end, new HashSet<>());
    }

    private @Nullable String hiddenVariable(int start, int end, Set<Integer> visited) {
        for (Use use : uses) {
            if (use.position < start || use.position >= end || use.owner >= start) {
                continue;
            }
            Expression value = use.symbol == null || assigned.contains(use.symbol) ? null : fixed.get(use.symbol);
            if (value instanceof FunctionNode helper && use.called) {
                String inHelper = visited.add(helper.getStart())
                        ? hiddenVariable(helper.getStart(), helper.getFinish(), visited)
                        : null;
                if (inHelper != null) {
                    return inHelper;
                }
            } else if (!(value instanceof LiteralNode)) {
                return use.name;
            }
        }
        return null;
    }
}
