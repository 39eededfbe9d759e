@import io.waybill.web.page.PageUrls
@param String queue = ""
<link rel="stylesheet" href="/waybill/webjars/uplot/1.6.30/dist/uPlot.min.css">
<script src="/waybill/webjars/uplot/1.6.30/dist/uPlot.iife.min.js" defer></script>
<script src="/waybill/assets/charts.js" type="module"></script>
<div class="charts" data-source="${PageUrls.buildUrl("api/activity", "queue", queue)}">
  <section class="card"><div class="bar"><h2>Jobs per minute</h2></div><div class="chart" data-chart="throughput"></div></section>
  <section class="card"><div class="bar"><h2>Time from send to start</h2></div><div class="chart" data-chart="wait"></div></section>
  <section class="card"><div class="bar"><h2>Time to run</h2></div><div class="chart" data-chart="run"></div></section>
</div>
