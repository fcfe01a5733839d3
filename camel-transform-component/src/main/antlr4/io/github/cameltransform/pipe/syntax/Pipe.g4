// The pipe language. Commands and flags are words here, and are checked afterwards.
grammar Pipe;

program : end* (statement (end+ statement?)*)? EOF;
end : NEWLINE | ';';
statement : LET WORD '=' atom | pipeline (('>' | '>>') atom)?;
pipeline : command ('|' command)*;
command : WORD argument*;
argument : atom | '[' either ']' | block;
block : '{' WORD '->' pipeline '}';
atom : WORD | LET | VARIABLE | LITERAL | STRING;

either : both ('||' both)*;
both : test ('&&' test)*;
test : '(' either ')' | atom operator = ('==' | '!=' | '>' | '>=' | '<' | '<=' | '~=') atom;

LET : 'let';
WORD : (NAME_PART | [/.:]) (NAME_PART | [/.:] | INDEX)*;
VARIABLE : '$' NAME_PART+ ('.' NAME_PART+ | INDEX)*;
LITERAL : '\'' ~'\''* '\'';
STRING : '"' ('\\'+ ~'\\' | ~["\\])* '"';
NEWLINE : '\n';
SPACE : ([ \t\r\uFEFF] | '\\' [ \t\r]* '\n')+ -> skip;
OTHER : .;

// In b->echo the dash belongs to the arrow.
fragment NAME_PART : [\p{L}\p{M}\p{N}_] | '-' {_input.LA(1) != '>'}?;
fragment INDEX : '[' [0-9]+ ']';
