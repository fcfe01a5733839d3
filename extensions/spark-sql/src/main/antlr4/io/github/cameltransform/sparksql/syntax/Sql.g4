// Spark SQL's scalar expressions. Functions, types and units are names here, and are checked afterwards.
grammar Sql;

options { caseInsensitive = true; }

@lexer::members {
    /** In sales.2019 the dot starts a member, and in 2*.5 a number. */
    private boolean followsOperand() {
        int before = _input.LA(-1);
        return Character.isLetterOrDigit(before) || "_`])".indexOf(before) >= 0;
    }
}

whole: expression EOF;
column: (STAR | named) EOF;
schema: (type | field (COMMA field)*) EOF;

expression: conjunction (OR conjunction)*;
conjunction: negation (AND negation)*;
negation: (NOT | BANG)* value predicate?;

predicate
    : NOT? BETWEEN value AND value                                                           # between
    | NOT? IN OPEN (expression (COMMA expression)*)? CLOSE                                   # among
    | NOT? (LIKE | ILIKE) QUANTIFIER OPEN expression (COMMA expression)* CLOSE               # likeSeveral
    | NOT? (LIKE | ILIKE) value (ESCAPE STRING)?                                             # likeOne
    | NOT? RLIKE value                                                                       # matches
    | IS NOT? (NULL | TRUE | FALSE | UNKNOWN)                                                # is
    | IS NOT? DISTINCT FROM value                                                            # isDistinct
    ;

value
    : primary                                                                                # operand
    | operator = (MINUS | PLUS | '~') value                                                  # unary
    | value operator = (STAR | '/' | '%' | DIV) value                                        # binary
    | value operator = (PLUS | MINUS | '||') value                                           # binary
    // Separate tokens, as two of them also close ARRAY<ARRAY<INT>>.
    | value (LESS LESS | GREATER GREATER GREATER?) value                                     # shift
    | value operator = '&' value                                                             # binary
    | value operator = '^' value                                                             # binary
    | value operator = '|' value                                                             # binary
    | value operator = (COMPARISON | LESS | GREATER) value                                   # binary
    ;

primary
    : MINUS? NUMBER                                                                          # number
    | STRING+                                                                                # text
    | (NULL | TRUE | FALSE)                                                                  # constant
    | INTERVAL amount+                                                                       # intervalOfUnits
    | INTERVAL (PLUS | MINUS)? STRING UNIT TO UNIT                                           # intervalOfRange
    | (LITERAL_TYPE | INTERVAL) STRING                                                       # typedLiteral
    | CASE subject = expression? branch+ (ELSE otherwise = expression)? END                  # choice
    | CAST OPEN expression AS type CLOSE                                                     # cast
    | POSITION OPEN value IN value CLOSE                                                     # position
    | TRIM OPEN SIDE? characters = value? FROM source = value CLOSE                          # trim
    | name OPEN (argument (separators += (COMMA | FROM | FOR | PLACING) argument)*)? CLOSE   # call
    | OPEN named (COMMA named)* CLOSE                                                        # group
    | name                                                                                   # reference
    | primary (MEMBER | '.' name)                                                            # member
    | primary '.' STAR                                                                       # allMembers
    | primary OPEN_INDEX expression CLOSE_INDEX                                              # index
    | primary '::' type                                                                      # shortCast
    ;

amount: (PLUS | MINUS)? (NUMBER | STRING) UNIT;
branch: WHEN expression THEN expression;
named: expression (AS name)?;
argument: STAR | lambda | named;
lambda: (name | OPEN name (COMMA name)* CLOSE) '->' expression;

type
    : STRUCT LESS field (COMMA field)* GREATER                                               # structType
    | CONTAINER LESS type (COMMA type)? GREATER                                              # containerType
    | INTERVAL UNIT (TO UNIT)?                                                               # intervalType
    | name (OPEN NUMBER (COMMA NUMBER)? CLOSE)?                                              # namedType
    ;

field: name ':'? type (NOT NULL)?;

// CASE, WHEN and CAST would be ambiguous here, which is slow to parse. Where they are names, they arrive as WORD.
name
    : WORD | QUOTED | AS | BETWEEN | CONTAINER | DISTINCT | DIV | ELSE | END | ESCAPE | FOR | FROM | ILIKE | IN | INTERVAL
    | IS | LIKE | LITERAL_TYPE | PLACING | POSITION | QUANTIFIER | RLIKE | SIDE | STRUCT | THEN | TO | TRIM | UNIT | UNKNOWN
    ;

AND: 'and';
AS: 'as';
BETWEEN: 'between';
CASE: 'case';
CAST: 'try_'? 'cast';
CONTAINER: 'array' | 'map';
DISTINCT: 'distinct';
DIV: 'div';
ELSE: 'else';
END: 'end';
ESCAPE: 'escape';
FALSE: 'false';
FOR: 'for';
FROM: 'from';
ILIKE: 'ilike';
IN: 'in';
INTERVAL: 'interval';
IS: 'is';
LIKE: 'like';
LITERAL_TYPE: 'date' | 'timestamp' ('_ltz' | '_ntz')? | 'x';
NOT: 'not';
NULL: 'null';
OR: 'or';
PLACING: 'placing';
POSITION: 'position';
QUANTIFIER: 'all' | 'any' | 'some';
RLIKE: 'rlike' | 'regexp';
SIDE: 'both' | 'leading' | 'trailing';
STRUCT: 'struct';
THEN: 'then';
TO: 'to';
TRIM: 'trim';
TRUE: 'true';
UNIT: ('year' | 'month' | 'week' | 'day' | 'hour' | 'minute' | ('milli' | 'micro')? 'second') 's'?;
UNKNOWN: 'unknown';
WHEN: 'when';

OPEN: '(';
CLOSE: ')';
OPEN_INDEX: '[';
CLOSE_INDEX: ']';
COMMA: ',';
PLUS: '+';
MINUS: '-';
STAR: '*';
BANG: '!';
LESS: '<';
GREATER: '>';
COMPARISON: '=' | '==' | '<>' | '!=' | '<=' | '>=' | '!>' | '!<' | '<=>';

MEMBER: {followsOperand()}? '.' LETTER+;
NUMBER: [0-9]+ [lsy] | ([0-9]+ ('.' [0-9]*)? | '.' [0-9]+) ('e' [-+]? [0-9]+)? ('f' | 'd' | 'bd')?;
STRING
    : '\'' (~['\\] | '\\' . | '\'\'')* '\''
    | '"' (~["\\] | '\\' . | '""')* '"'
    | 'r\'' ~'\''* '\''
    | 'r"' ~'"'* '"'
    ;
QUOTED: '`' (~'`' | '``')* '`';
WORD: LETTER+;
fragment LETTER options { caseInsensitive = false; }: [\p{L}\p{M}0-9_];

COMMENT: ('--' ~[\r\n]* | BRACKETED) -> channel(HIDDEN);
fragment BRACKETED: '/*' (BRACKETED | ~[/*] | '/' {_input.LA(1) != '*'}? | '*' {_input.LA(1) != '/'}?)* '*/';
SPACE: [\p{White_Space}]+ -> skip;
OTHER: .;
