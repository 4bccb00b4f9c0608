// Runs before MathJax's own scripts, in the engine that maths.py starts.
var global = globalThis;
var MathJax = {
  loader: { require: () => {}, load: [] },
  startup: { typeset: false, input: ["tex"], output: "svg", handler: "HTMLHandler", adaptor: "liteAdaptor" },
  svg: { fontCache: "global" },
};
const TEX = {
  packages: `base ams amscd boldsymbol braket cancel cases color configmacros gensymb mathtools
    newcommand noundefined textmacros upgreek`.split(/\s+/),
  formatError: (jax, error) => { throw Error(error.message); },
  // Students' JupyterLab uses KaTeX, which has these.
  macros: {
    ...Object.fromEntries([..."CNRZ"].map((set) => [set, `\\mathbb{${set}}`])),
    reals: "\\mathbb{R}",
    bm: ["\\boldsymbol{#1}", 1],
    bold: ["\\mathbf{#1}", 1],
    argmin: "\\operatorname*{arg\\,min}",
    argmax: "\\operatorname*{arg\\,max}",
    lang: "\\langle",
    rang: "\\rangle",
    isin: "\\in",
    infin: "\\infty",
    plusmn: "\\pm",
    rarr: "\\rightarrow",
    Rarr: "\\Rightarrow",
  },
};
const outlines = {};

// With \mmlToken, TeX could add a link or a style to the page.
function disarm({ data }) {
  data.root.walkTree((node) => {
    const attributes = node.attributes?.getAllAttributes() ?? {};
    for (const name of ["href", "style", "class", "id", "fontfamily"]) delete attributes[name];
  });
}

function draw(tex, display) {
  const { adaptor, output } = MathJax.startup;
  // A fresh parser keeps one student's \def out of another's page.
  const parser = new MathJax._.input.tex_ts.TeX(TEX);
  parser.postFilters.add(disarm);
  const page = MathJax._.mathjax.mathjax.document("", { InputJax: parser, OutputJax: output });
  const formula = page.convert(tex, { display });
  for (const path of adaptor.childNodes(output.fontCache.getCache())) {
    outlines[adaptor.getAttribute(path, "id")] = adaptor.outerHTML(path);
  }
  adaptor.setAttribute(formula, "role", "img");
  adaptor.setAttribute(formula, "aria-label", tex.replaceAll("&", "&amp;").replaceAll("<", "&lt;"));
  // These attributes only describe the source, and add much to the size.
  return adaptor.outerHTML(formula).replace(/ data-(mml-node|c|mjx-texclass)="\w*"/g, "");
}

function definitions(glyphs) {
  const styles = MathJax.startup.adaptor.outerHTML(MathJax.svgStylesheet());
  const paths = glyphs.map((glyph) => outlines[glyph]).join("");
  return `${styles}<svg style="display: none"><defs>${paths}</defs></svg>`;
}
