# The title and the instructor are in course.yml.
copyright: ""
logo: tools/site/static/mark.svg
only_build_toc_files: true
exclude_patterns: [".*", "**/.*", _build, build, homework, slides, questions, marks, submissions]

execute:
  execute_notebooks: cache
  timeout: 120
  raise_on_error: true
  show_tb: true
  stderr_output: error

parse:
  myst_enable_extensions: [colon_fence, dollarmath]

html:
  favicon: tools/site/static/mark.svg
  use_multitoc_numbering: false

latex:
  latex_engine: xelatex
  # Its class needs bbm.sty, from 1.4 GB of fonts. printing.py does its job.
  use_jupyterbook_latex: false
  latex_documents:
    targetname: linear-regression.tex

sphinx:
  local_extensions:
    tools.site: .
  config:
    # Jupyter Book's list without Thebe, whose script fails on every page, and
    # without the widgets that this book never shows.
    extensions:
      - myst_nb
      - jupyter_book
      - sphinx_book_theme
      - sphinx_comments
      - sphinx_copybutton
      - sphinx_external_toc
      - sphinx.ext.autodoc
      - sphinx.ext.napoleon
      - tools.site
      - tools.site.release
      - tools.site.buttons
      - tools.site.loading
      - tools.site.search
      - tools.site.drills
      - tools.site.formulas
      - tools.site.slides
      - tools.site.homework
      - tools.site.printing
    language: en_GB
    numfig: false  # Captions carry their own numbers.
    myst_heading_anchors: 3
    suppress_warnings: [myst.header]  # A fold's #### may follow a ## directly.
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    autodoc_member_order: bysource
    autodoc_typehints: none
    napoleon_use_param: false
    html_static_path: [tools/site/static]
    html_context: {default_mode: auto}
    html_use_index: false
    templates_path: [tools/site/templates]
    html_additional_pages: {search: search.html}
    html_math_renderer: built
    html_js_files: [[page.js, {defer: defer}]]
    html_css_files: [course.css]
    html_theme_options:
      logo:
        alt_text: ""
      home_page_in_toc: true
      # With the default, the phone's menu button opens a second, hidden menu.
      navbar_persistent: []
      use_fullscreen_button: false
      toc_title: On this page
      search_bar_text: Search the course
      footer_content_items: [extra-footer.html]
      extra_footer: >-
        <p>Parts I and II follow CISC 271 Class 12 (Queen's University) and Stanley Chan's
        ECE 595 Tutorial 03 (Purdue University).</p>
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
