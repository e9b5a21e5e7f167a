package server

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

type metrics struct {
	handler  http.Handler
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
}

func newMetrics(s *Server) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	gauge := func(name, help string, value func(running, waiting int) int) {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help},
			func() float64 { return float64(value(s.scheduler.load())) })
	}
	gauge("limeric_requests_running", "Documents that are being worked on.", func(running, _ int) int { return running })
	gauge("limeric_requests_queued", "Requests that wait for a core.", func(_, waiting int) int { return waiting })
	add.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "limeric_bytes_in_transit",
		Help: "Bytes of long bodies that are arriving, and of answers that are leaving.",
	}, func() float64 { return float64(s.inTransit.Load()) })
	return &metrics{
		handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "limeric_requests_total", Help: "Requests that have been answered.",
		}, []string{"route", "status"}),
		seconds: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "limeric_request_duration_seconds", Help: "Time from a request's headers to its answer.",
			Buckets: buckets(s.Timeout),
		}, []string{"route"}),
	}
}

// buckets double from a millisecond to 32.8 seconds, and on until they are past the timeout.
func buckets(timeout time.Duration) []float64 {
	bounds := prometheus.ExponentialBuckets(0.001, 2, 16)
	for bounds[len(bounds)-1] <= timeout.Seconds() {
		bounds = append(bounds, 2*bounds[len(bounds)-1])
	}
	return bounds
}

func (m *metrics) observe(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.seconds.WithLabelValues(route).Observe(took.Seconds())
}
