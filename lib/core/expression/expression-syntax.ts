import jsep from "jsep";

export type Syntax = jsep.CoreExpression;

export const comparisons = ["==", "!=", "<", "<=", ">", ">=", "in", "not in", "is", "is not"] as const;

const precedence = [["or", "||"], ["and", "&&"], ["not"], comparisons, ["+", "-"], ["*", "/", "//", "%"]];

const python: jsep.IPlugin = {
  name: "python",
  init() {
    jsep.removeAllBinaryOps();
    precedence.forEach((operators, level) => {
      for (const operator of operators) jsep.addBinaryOp(operator, level + 1, operator === "not");
    });
    jsep.addLiteral("True", true);
    jsep.addLiteral("False", false);
    jsep.addLiteral("None", null);
    // A unary operator would bind tighter than `==`, so `not` is a binary one with nothing on its left.
    jsep.hooks.add("gobble-token", function (env) {
      if (/^not\b/.test(this.expr.slice(this.index, this.index + 4))) env.node = { type: "Nothing" };
    });
    // `(a < b) == c` is not the chain `a < b == c`.
    jsep.hooks.add("after-token", ({ node }) => {
      if (node) node.isGrouped = true;
    });
  },
};

export function syntaxOf(text: string): jsep.Expression {
  jsep.plugins.register(python);
  return jsep(text);
}
