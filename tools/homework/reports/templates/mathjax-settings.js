window.MathJax = {
  // Without these packages, TeX can't add links or styles to the page, or fetch code.
  tex: { packages: { "[-]": ["html", "require", "autoload", "setoptions"] } },
  options: { enableMenu: false },
  startup: { elements: [".maths", ".output_latex"] },
};
