window.MathJax = {
  tex: {
    // Without these packages, TeX can't add links or styles to the page, or fetch code.
    packages: { "[-]": ["html", "require", "autoload", "setoptions"] },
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
  },
  options: { enableMenu: false },
  startup: { elements: [".maths"] },
};
